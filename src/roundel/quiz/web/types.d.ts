// The data that page.py writes into the page, and the bridges that a host app may supply.

interface Answer {
  text: string;
  correct: boolean;
  radius: number;
  lines: string[];
  leading: number;
  lang?: string;
}

interface Question {
  text: string;
  answers: Answer[];
  arrangements: number;
}

interface Arrangements {
  radii: number[];
  wobble: number;
  /** A width, a height, and then x and y for each of `radii`. */
  boxes: number[][];
}

interface Quiz {
  title: string;
  lang: string | null;
  strings: Strings;
  timer: number | null;
  rounds: number;
  fontSize: number;
  /** Whether bubbles may move apart to fill the arena. In a chain or cluster they stay together. */
  spreads: boolean;
  questions: Question[];
  arrangements: Arrangements[];
}

type Strings = typeof import("./strings.json")["en"];

type Outcome = "won" | "popped_right" | "timeout";

interface Round {
  question: Question;
  popped: Answer[];
  points: number;
  outcome: Outcome | null;
}

interface Bridge {
  postMessage(json: string): void;
}

interface Window {
  ReactNativeWebView?: Bridge;
  RoundelAndroid?: Bridge;
  webkit?: { messageHandlers?: { roundel?: Bridge } };
}
