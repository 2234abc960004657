// Keys and taps, where a plain button does not do what a player means.

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

/** @param {1 | -1} step */
function moveFocus(step) {
  const buttons = [...byId("arena").querySelectorAll("button")].filter((b) => !b.disabled);
  const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  const next = at < 0 ? 0 : (at + step + buttons.length) % buttons.length;
  buttons[next]?.focus();
}

/** @type {{x: number, y: number, timeStamp: number} | undefined} */
let press;
/** @type {typeof press} */
let lastTap;

/**
 * Browsers move a tap that is near a button onto it, so ask where the finger really came down.
 * @param {MouseEvent} click
 * @param {HTMLElement} button
 */
function missesCircle(click, button) {
  if (click.detail === 0 || !press || click.timeStamp - press.timeStamp > 1000) return false;
  const { x, y, radius } = circleOf(button);
  return Math.hypot(press.x - x, press.y - y) > radius + 2;
}

/**
 * The second tap of a pair would land on whatever the first one brought up.
 * @param {MouseEvent} click
 */
function dropSecondTap(click) {
  const target = /** @type {Element} */ (click.target);
  if (click.detail === 0 || !target.closest(".bubble, .primary")) return;
  const isSecond =
    lastTap &&
    click.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(click.x - lastTap.x, click.y - lastTap.y) < DOUBLE_TAP.pixels;
  if (isSecond) click.stopPropagation();
  else lastTap = click;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // A key that is held down would pop one bubble after another.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (byId("round").hidden || !event.key.startsWith("Arrow") || event.altKey) return;
  event.preventDefault();
  moveFocus(event.key === "ArrowRight" || event.key === "ArrowDown" ? 1 : -1);
}

document.addEventListener("pointerdown", (event) => {
  press = event;
});
document.addEventListener("click", dropSecondTap, true);
document.addEventListener("keydown", onKey);
