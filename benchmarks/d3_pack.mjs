// Packs the radii on standard input with d3, largest first. Prints the best time and the density.
import { readFileSync } from "node:fs";
import { packEnclose, packSiblings } from "d3-hierarchy";

const radii = JSON.parse(readFileSync(0, "utf8")).sort((a, b) => b - a);
let seconds = Infinity;
let circles = [];
for (let run = 0; run < 4; run++) {
  // The first run warms up the compiler.
  circles = radii.map((r) => ({ r }));
  const start = performance.now();
  packSiblings(circles);
  seconds = Math.min(seconds, (performance.now() - start) / 1000);
}
const density = radii.reduce((sum, r) => sum + r * r, 0) / packEnclose(circles).r ** 2;
console.log(JSON.stringify({ seconds, density }));
