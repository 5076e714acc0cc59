export interface Spread {
  median: number;
  min: number;
  max: number;
}

export type Target = { atLeast: number } | { atMost: number };

/** What a suite is given: how long it may take, and where its figures go. */
export interface Bench {
  quick: boolean;
  /** A temporary folder, removed when the suite ends. */
  scratch: string;
  figure(label: string, value: Spread | number, unit: string): void;
  ratio(name: string, value: number, target?: Target): void;
}

export type Suite = (bench: Bench) => Promise<void>;

export function spreadOf(samples: readonly number[]): Spread {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted.at(index) ?? Number.NaN;
  const middle = (sorted.length - 1) / 2;
  return { median: (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2, min: at(0), max: at(-1) };
}

/** Runs the contenders in turn, round after round, so that the machine's moods reach all of them alike. */
export async function alternate<Name extends string>(
  rounds: number,
  contenders: Record<Name, (round: number) => Promise<number>>,
): Promise<Record<Name, Spread>> {
  const runs = (Object.keys(contenders) as Name[]).map((name) => ({ name, samples: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, samples } of runs) samples.push(await contenders[name](round));
  }
  return Object.fromEntries(runs.map(({ name, samples }) => [name, spreadOf(samples)])) as Record<Name, Spread>;
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
