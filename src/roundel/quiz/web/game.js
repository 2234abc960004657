// The three screens, and how one leads to the next.

const HURRY_SECONDS = 5;

const sound = new Sound();
const deck = new Deck();
const clock = new Clock();
const arena = new Arena();
let game = new Game([]);

/** @param {"round" | "end"} screen */
function show(screen) {
  for (const id of ["start", "round", "end"]) byId(id).hidden = id !== screen;
  byId("effects").replaceChildren();
  window.scrollTo(0, 0);
}

/** @param {string} text */
function announce(text) {
  byId("announcer").textContent = text;
}

function startGame() {
  game = new Game(deck.deal());
  startRound();
}

function startRound() {
  const [n, total] = [game.at + 1, game.rounds.length];
  show("round");
  delete byId("round").dataset.outcome;
  byId("count").textContent = `${n}/${total}`;
  byId("progress").textContent = phrase("progress", { n, total });
  byId("question").textContent = game.round.question.text;
  byId("message").textContent = phrase("instruction");
  byId("next").hidden = true;
  showScore();
  if (quiz.timer) clock.start(quiz.timer, showTime);
  shrinkToFit(byId("question"), byId("card"));
  arena.fill(game.round.question, pop);
  byId("question").focus({ preventScroll: true });
  announce(`${phrase("progress", { n, total })}. ${phrase("instruction")}`);
}

function showScore() {
  const finished = game.at + (game.round.outcome ? 1 : 0);
  byId("done").style.width = `${(100 * finished) / game.rounds.length}%`;
  byId("score").textContent = String(game.score);
  byId("streak").textContent = phrase("streak", { n: game.streak });
  byId("streak").hidden = game.streak < 2 || game.round.outcome !== null;
}

/** @param {number} left */
function showTime(left) {
  const face = byId("clock");
  const seconds = Math.ceil(left);
  const isNewSecond = face.textContent !== String(seconds);
  face.hidden = false;
  face.style.setProperty("--left", String(left / Number(quiz.timer)));
  face.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  if (isNewSecond) face.textContent = String(seconds);
  if (left === 0) {
    game.lose("timeout");
    endRound("timeout");
  } else if (isNewSecond && seconds <= HURRY_SECONDS) {
    sound.tick();
    if (seconds === HURRY_SECONDS) announce(phrase("hurry", { n: seconds }));
  }
}

/**
 * @param {Bubble} bubble
 * @param {MouseEvent} event
 */
function pop({ answer, button }, event) {
  const points = missesCircle(event, button) ? null : game.pop(answer);
  if (points === null) return;
  if (points) {
    // The keyboard carries on from here. A finger or mouse needs no focus ring to follow it.
    if (event.detail === 0) moveFocus(1);
    burst(button, points);
    sound.pop(game.streak);
    button.disabled = true;
    button.classList.add("popped");
    showScore();
    pulse(byId("score"));
    pulse(byId("streak"));
    announce(phrase("popped", { answer: answer.text, n: points }));
  }
  if (game.round.outcome) endRound(game.round.outcome);
}

/** @param {Outcome} outcome */
function endRound(outcome) {
  clock.stop();
  arena.reveal(game.round);
  showScore();
  byId("round").dataset.outcome = outcome;
  byId("message").textContent = phrase(outcome);
  byId("next").textContent = phrase(game.isLastRound ? "finish" : "next");
  byId("next").hidden = false;
  byId("next").focus({ preventScroll: true });
  const answers = rightAnswers(game.round.question);
  announce(`${phrase(outcome)} ${answers}. ${phrase("score")}: ${game.score}.`);
  if (outcome !== "won") return sound.lose();
  sound.win();
  for (const { answer, button } of arena.bubbles) if (answer.correct) celebrate(button);
}

function nextRound() {
  if (game.isLastRound) return endGame();
  game.at += 1;
  startRound();
}

function endGame() {
  const misses = game.rounds.filter((round) => round.outcome !== "won");
  const verdict = !misses.length ? "perfect" : game.won >= misses.length ? "good" : "poor";
  show("end");
  byId("verdict").textContent = phrase(verdict);
  byId("final").textContent = String(game.score);
  byId("cleared").textContent = `${game.won}/${game.rounds.length}`;
  byId("best").textContent = String(game.bestStreak);
  byId("review").hidden = !misses.length;
  byId("misses").replaceChildren(...misses.map(reviewOf));
  byId("verdict").focus({ preventScroll: true });
  announce(`${phrase("final_score")}: ${game.score}.`);
  if (verdict !== "poor") celebrate(/** @type {HTMLElement} */ (byId("final").parentElement));
  reportResult(game);
}

/** @param {Question} question */
function rightAnswers(question) {
  const texts = question.answers.filter((answer) => answer.correct).map((answer) => answer.text);
  const text = texts.join(phrase("separator"));
  return phrase(texts.length > 1 ? "right_answers" : "right_answer", { text });
}

/** @param {Round} round */
function reviewOf({ question, popped }) {
  const mistake = popped.find((answer) => answer.correct);
  const cause = mistake ? phrase("you_popped", { text: mistake.text }) : phrase("timeout");
  const item = create("li");
  item.append(create("p", "asked", question.text), create("p", "answer", rightAnswers(question)));
  item.append(create("p", "cause", cause));
  for (const line of item.querySelectorAll("p")) line.dir = "auto";
  return item;
}

function refit() {
  if (byId("round").hidden) return;
  shrinkToFit(byId("question"), byId("card"));
  arena.place();
}

function showMute() {
  byId("mute").setAttribute("aria-pressed", String(sound.muted));
}

byId("length").textContent = [
  phrase(quiz.rounds === 1 ? "one_question" : "questions", { n: quiz.rounds }),
  ...(quiz.timer ? [phrase("seconds_each", { n: quiz.timer })] : []),
].join(" · ");
if (quiz.lang) byId("question").lang = quiz.lang;
showMute();

byId("play").onclick = startGame;
byId("again").onclick = startGame;
byId("next").onclick = nextRound;
byId("mute").onclick = () => {
  sound.toggle();
  showMute();
};
document.fonts.addEventListener("loadingdone", refit);
// Refitting resizes what is observed, so it waits for the observer to finish.
const resizes = new ResizeObserver(() => setTimeout(refit));
for (const id of ["round", "arena", "question"]) resizes.observe(byId(id));
window.addEventListener("resize", refit);
