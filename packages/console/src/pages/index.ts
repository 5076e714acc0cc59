import type { PageRoute } from '../page.js';
import { adPages } from './ad.js';
import { correctionPages } from './correct.js';
import { devicePages } from './device.js';
import { deviceListPages } from './devices.js';
import { disputePages } from './dispute.js';
import { disputeListPages } from './disputes.js';
import { historyPages } from './history.js';
import { overviewPages } from './overview.js';
import { searchPages } from './search.js';
import { sourcePages } from './source.js';
import { sourceFormPages } from './source-forms.js';
import { sourceImportPages } from './source-import.js';
import { sourceListPages } from './sources.js';
import { takedownPages } from './takedowns.js';
import { taskPages } from './tasks.js';
import { tokenPages } from './tokens.js';

export const PAGES: readonly PageRoute[] = [
  ...overviewPages,
  ...searchPages,
  ...adPages,
  ...historyPages,
  ...correctionPages,
  ...disputeListPages,
  ...disputePages,
  ...taskPages,
  ...sourceListPages,
  ...sourcePages,
  ...sourceFormPages,
  ...sourceImportPages,
  ...deviceListPages,
  ...devicePages,
  ...tokenPages,
  ...takedownPages,
];
