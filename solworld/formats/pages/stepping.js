"use strict";

const steppers = [...document.querySelectorAll(".stepper")].map((element) => {
  const slider = element.querySelector("nav input");
  const last = Number(slider.max);
  const parts = [...element.querySelectorAll("[data-from], [data-until]")].map((part) => ({
    part,
    from: Number(part.dataset.from ?? 0),
    until: Number(part.dataset.until ?? last),
  }));

  function show(step) {
    slider.value = step;
    const at = slider.valueAsNumber;
    for (const { part, from, until } of parts) part.classList.toggle("off", at < from || at > until);
    element.querySelector("nav output").textContent = `Step ${at} of ${last}`;
  }

  function go(where) {
    const at = slider.valueAsNumber;
    show({ first: 0, back: at - 1, next: at + 1, last }[where]);
  }

  for (const button of element.querySelectorAll("nav button")) {
    button.addEventListener("click", () => go(button.dataset.go));
  }
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  show(0);
  return { element, go };
});

// The keys work the stepper that has the focus, or else the first in sight.
document.addEventListener("keydown", (event) => {
  const where = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" }[event.key];
  if (!where || event.altKey || event.ctrlKey || event.metaKey) return;
  const isInSight = ({ element }) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const stepper = steppers.find(({ element }) => element.contains(event.target)) ?? steppers.find(isInSight);
  if (!stepper) return;
  event.preventDefault();
  stepper.go(where);
});
