"""The Pygments lexer."""

import pytest
from pygments.lexers import SolidityLexer
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, String

from solworld.dsl.loading import shipped_worlds
from solworld.editing.lexer import SolLexer


def colours(text):
    return [(word, colour) for colour, word in SolLexer().get_tokens(text) if word.strip()]


@pytest.mark.parametrize("name", shipped_worlds())
def test_a_world_comes_through_whole_and_is_told_from_solidity(name):
    text = shipped_worlds()[name].read_text(encoding="utf-8")
    tokens = list(SolLexer().get_tokens_unprocessed(text))
    assert "".join(word for _, _, word in tokens) == text
    assert all(text.startswith(word, at) and colour is not Error for at, colour, word in tokens)
    assert SolLexer.analyse_text(text) > SolidityLexer.analyse_text(text)


def test_solidity_is_left_alone():
    assert SolLexer.analyse_text("pragma solidity ^0.8.0;\ncontract Coin {\n}\n") == 0


def test_a_word_is_a_keyword_only_where_the_parser_takes_it_for_one():
    found = colours("goal Player goal if goal sum > sum N in 1 to 2.5: N. # goal")
    assert [colour for word, colour in found if word == "goal"] == [Keyword.Declaration, Name, Name]
    assert [colour for word, colour in found if word == "sum"] == [Name.Builtin, Keyword]
    assert {("2.5", Number), (">", Operator), ("# goal", Comment.Single)} <= set(found)


def test_a_hash_in_a_text_or_picture_is_no_comment():
    found = colours('symbol "#" is each wall. picture """\n# .\n""". ; """ #')
    assert ('"#"', String.Double) in found and ('"""\n# .\n"""', String.Heredoc) in found
    assert (";", Error) in found and Comment.Single not in dict(found).values()
