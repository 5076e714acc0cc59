import type { BrokerProcess } from '@jobcache/cache-kit';
import { alternate, type Bench } from '../suite.js';
import { timeQueries, UNASKED_KINDS } from './listings.js';

/** Two brokers by name. A ratio is the second's time over the first's. */
type Pair = Record<string, BrokerProcess>;

async function compare(
  bench: Bench,
  kind: string,
  brokers: Pair,
  rounds: number,
  time: (broker: BrokerProcess, round: number) => Promise<number>,
): Promise<number> {
  const contenders = Object.entries(brokers).map(([name, broker]) => [name, (round: number) => time(broker, round)]);
  const spreads = Object.entries(await alternate<string>(rounds, Object.fromEntries(contenders)));
  for (const [name, spread] of spreads) bench.figure(`${name}: ${kind}`, spread, 'ms');
  const [first = Number.NaN, second = Number.NaN] = spreads.map(([, { median }]) => median);
  return second / first;
}

/** Times queries that the brokers have answered before, and resolves to the worst kind's ratio. */
export async function compareRepeated(bench: Bench, brokers: Pair, kinds: Record<string, string[]>): Promise<number> {
  const [rounds, roundMs] = bench.quick ? [5, 30] : [9, 60];
  const ratios: number[] = [];
  for (const [kind, queries] of Object.entries(kinds)) {
    for (const broker of Object.values(brokers)) await timeQueries(broker, queries, (rounds * roundMs) / 2);
    ratios.push(await compare(bench, kind, brokers, rounds, (broker) => timeQueries(broker, queries, roundMs)));
  }
  return Math.max(...ratios);
}

/** The same for words that they are asked for the first time, whose ads a broker must read from its index. */
export async function compareUnasked(bench: Bench, brokers: Pair): Promise<number> {
  const ratios: number[] = [];
  for (const [kind, queries] of Object.entries(UNASKED_KINDS)) {
    const time = (broker: BrokerProcess, at: number): Promise<number> =>
      timeQueries(broker, queries.slice(at, at + 1), 0);
    ratios.push(await compare(bench, `${kind}, the first time`, brokers, queries.length, time));
  }
  return Math.max(...ratios);
}
