import type { PageRoute } from '../page.js';
import { adPages } from './ad.js';
import { correctionPages } from './correct.js';
import { devicePages } from './devices.js';
import { disputePages } from './disputes.js';
import { overviewPages } from './overview.js';
import { searchPages } from './search.js';
import { sourcePages } from './sources.js';
import { takedownPages } from './takedowns.js';
import { taskPages } from './tasks.js';

export const PAGES: readonly PageRoute[] = [
  ...overviewPages,
  ...searchPages,
  ...adPages,
  ...correctionPages,
  ...disputePages,
  ...taskPages,
  ...sourcePages,
  ...devicePages,
  ...takedownPages,
];
