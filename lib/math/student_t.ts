import { bisect } from "simple-statistics";

/** P(|T| < t) for Student's t with a whole number of degrees of freedom: a finite series. */
function centralProbability(t: number, degrees: number): number {
  const angle = Math.atan(t / Math.sqrt(degrees));
  const cosine = Math.cos(angle);
  const isOdd = degrees % 2 === 1;
  let term = isOdd ? cosine : 1;
  let series = 0;
  for (let power = isOdd ? 1 : 0; power <= degrees - 2; power += 2) {
    series += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return isOdd ? (angle + Math.sin(angle) * series) * 2 / Math.PI : Math.sin(angle) * series;
}

/** How many standard errors a 95% interval reaches on either side. */
export function criticalT(degrees: number): number {
  return bisect((t) => centralProbability(t, degrees) - 0.95, 1, 13, 100, 1e-12);
}
