import { DAY, HOUR } from './chance.js';

export type Lie = 'any field' | 'salary' | 'invention';

export interface Scenario {
  days: number;
  /** How many pages are open at any time. A page that closes is replaced by a new one. */
  pages: number;
  /** The mean time for which a page stays open, and between two edits of it. */
  lifeMs: number;
  editMs: number;
  /** The share of boards whose pages say that they were posted today and end in thirty days. */
  rollingShare: number;
  /** The mean time between two imports. */
  importMs: number;
  devices: { honest: number; flaky: number; slow: number };
  /** One entry for each liar. Every second liar is honest for the first third of the run. */
  liars: readonly Lie[];
  /** How often a liar takes the chance to lie, where a page offers one. */
  lieChance: number;
  /** The source's refresh interval. The broker's default if left out. */
  refreshMs?: number;
  /** Whether the fleet once stops for over a day, with a dispute open. */
  outage: boolean;
}

const ORDINARY = {
  days: 21,
  pages: 400,
  lifeMs: 30 * DAY,
  editMs: 30 * DAY,
  rollingShare: 0,
  importMs: 2 * HOUR,
  devices: { honest: 10, flaky: 3, slow: 3 },
  lieChance: 1,
  outage: false,
};

const four = (lie: Lie): Lie[] => Array(4).fill(lie);

/** Half the pages give a salary and half lack one, so each kind of liar lies in about every second Observation. */
export const SCENARIOS = {
  'any-field': { ...ORDINARY, liars: four('any field'), lieChance: 0.5 },
  salary: { ...ORDINARY, liars: four('salary') },
  invention: { ...ORDINARY, liars: four('invention') },
  'rolling-dates': { ...ORDINARY, devices: { honest: 14, flaky: 3, slow: 3 }, liars: [], rollingShare: 0.5 },
  /** Not a fleet that anybody runs: it crowds the rare paths, such as second rounds, cooldowns and expired disputes. */
  storm: {
    days: 14,
    pages: 6,
    lifeMs: 5 * DAY,
    editMs: 3 * HOUR,
    rollingShare: 0.5,
    importMs: HOUR / 2,
    devices: { honest: 2, flaky: 2, slow: 2 },
    liars: ['any field', 'salary', 'salary', 'invention'],
    lieChance: 0.5,
    refreshMs: HOUR,
    outage: true,
  },
} as const satisfies Record<string, Scenario>;

export type ScenarioName = keyof typeof SCENARIOS;
