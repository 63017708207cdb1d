"""Writes the functions that say what a player is told of a move, and sees of a state."""

from solworld.dsl.model.expressions import Expr, StateVariable
from solworld.dsl.model.world import Chance, Secret
from solworld.interpreter.compiler import access, sets
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import equal
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.layout import Form, words_for
from solworld.interpreter.compiler.logic import any_of, select
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.terms import INT, NOTHING, POINTER, ZERO, Term, variable, whole


class Knowledge:
    """A sight is the state with its unseen values blank, then a bit for each secret seen."""

    def __init__(self, out: Exporter) -> None:
        self.out, self.world, self.layout = out, out.world, out.layout
        self.seen = variable(POINTER)

    def write(self) -> dict[str, int | bool]:
        out, world = self.out, self.world
        if any(moves.action.seen_by for moves in out.all_moves):
            out.of_move("told", [out.player], INT, self._told)
        else:
            out.function("told", [out.move, out.player], self._number)
        words = self.layout.words
        parts = [do.line(f"copy_words({{0}}, {{1}}, {words})", self.seen, out.state)]
        parts += [self._blank(state, ZERO) for state in (world.pending, world.streak) if state]
        for secret in world.secrets:
            marks = access.sliced(self.seen, whole(words))
            size = words_for(self.layout.storages[secret.state].count)
            parts += [do.line(f"clear_words({{0}}, {size})", marks), self._hide(secret, marks)]
            words += size
        out.function("sight", [out.player, self.seen], do.block(*parts))
        return {"HAS_SECRETS": world.traits.secrets, "SIGHT_WORDS": words}

    @property
    def _number(self) -> Term:
        return self.out.call("move_number", [self.out.move], INT)

    def _is_among(self, players: Expr, scope: Scope) -> Term:
        members = sets.as_members(self.out.lowering.lower(players, scope))
        return sets.contains(members, self.out.player)

    def _told(self, moves: ActionMoves, scope: Scope) -> Term:
        action = moves.action
        if action.seen_by is None:
            return self._number
        is_told = self._is_among(action.seen_by, scope)
        if isinstance(action, Chance):
            first = [chance.name for chance in self.world.chances].index(action.name)
            return select(is_told, self._number, whole(-2 - first))
        return select(any_of(equal(self.out.player, moves.player), is_told), self._number, NOTHING)

    def _hide(self, secret: Secret, marks: Term) -> Term:
        lowering, kind = self.out.lowering, secret.state.subject

        def of_subject(subject: Term) -> Term:
            scope = Scope(View(self.out.state), {secret.subject: subject} if secret.subject else {})
            return select(
                self._is_among(secret.seen_by, scope),
                do.line("_add_member({0}, {1})", marks, subject),
                self._blank(secret.state, subject),
            )

        if kind is None:
            return of_subject(ZERO)
        subjects = sets.runs_of(lowering.sets.everything(kind), kind)
        return lowering.folds.each(subjects, of_subject, secret.seen_by.span)

    def _blank(self, state: StateVariable, subject: Term) -> Term:
        storage = self.layout.storages[state]
        if storage.is_fixed:
            return do.SKIP
        if storage.form is Form.SETS:
            place = access.sliced(self.seen, access.set_offset(storage, subject))
            return do.line(f"clear_words({{0}}, {storage.width})", place)
        return access.write(storage, self.seen, subject, whole(storage.low))
