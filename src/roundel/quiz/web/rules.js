// The rules and the score. Nothing here touches the page.

const POINTS = 100;
const STREAK_BONUS = 20;
const LONGEST_BONUS = 10;

/** Deals each game's questions: those not yet seen first, and never the last game's order. */
class Deck {
  /** @type {Question[]} */
  unseen = [];
  /** @type {Question[]} */
  last = [];

  deal() {
    const hand = this.unseen.splice(0, quiz.rounds);
    if (hand.length < quiz.rounds) {
      const held = new Set(hand);
      this.unseen = shuffled(quiz.questions.filter((question) => !held.has(question)));
      hand.push(...this.unseen.splice(0, quiz.rounds - hand.length));
    }
    if (hand.every((question, i) => question === this.last[i])) hand.reverse();
    this.last = hand;
    return hand;
  }
}

class Game {
  at = 0;
  score = 0;
  streak = 0;
  bestStreak = 0;

  /** @param {Question[]} questions */
  constructor(questions) {
    /** @type {Round[]} */
    this.rounds = questions.map((question) => ({ question, popped: [], points: 0, outcome: null }));
  }

  get round() {
    return this.rounds[this.at];
  }

  get isLastRound() {
    return this.at === this.rounds.length - 1;
  }

  get won() {
    return this.rounds.filter((round) => round.outcome === "won").length;
  }

  /**
   * The points for a pop, or null if it does not count.
   * @param {Answer} answer
   */
  pop(answer) {
    const { round } = this;
    if (round.outcome || round.popped.includes(answer)) return null;
    round.popped.push(answer);
    if (answer.correct) {
      this.lose("popped_right");
      return 0;
    }
    const points = POINTS + STREAK_BONUS * Math.min(this.streak, LONGEST_BONUS);
    round.points += points;
    this.score += points;
    this.streak += 1;
    this.bestStreak = Math.max(this.bestStreak, this.streak);
    if (round.question.answers.every((other) => other.correct || round.popped.includes(other))) {
      round.outcome = "won";
    }
    return points;
  }

  /** @param {Outcome} outcome */
  lose(outcome) {
    this.round.outcome = outcome;
    this.streak = 0;
  }
}

/** Counts a round's seconds down. It waits while the page is out of sight. */
class Clock {
  /** @type {number | undefined} */
  interval;

  /**
   * @param {number} seconds
   * @param {(left: number) => void} onTick
   */
  start(seconds, onTick) {
    let left = seconds;
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      if (!document.hidden) left = Math.max(0, left - (now - before) / 1000);
      before = now;
      onTick(left);
    };
    this.stop();
    document.onvisibilitychange = () => {
      before = performance.now();
    };
    this.interval = setInterval(step, 100);
    onTick(left);
  }

  stop() {
    clearInterval(this.interval);
  }
}
