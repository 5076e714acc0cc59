import type { Adapter } from '../adapter.js';
import { ashby } from './ashby.js';
import { bamboohr } from './bamboohr.js';
import { greenhouse } from './greenhouse.js';
import { icims } from './icims.js';
import { join } from './join.js';
import { lever } from './lever.js';
import { oracle } from './oracle.js';
import { personio } from './personio.js';
import { prospective } from './prospective.js';
import { recruitee } from './recruitee.js';
import { rexx } from './rexx.js';
import { smartrecruiters } from './smartrecruiters.js';
import { softgarden } from './softgarden.js';
import { successfactors } from './successfactors.js';
import { talentsoft } from './talentsoft.js';
import { teamtailor } from './teamtailor.js';
import { ukg } from './ukg.js';
import { umantis } from './umantis.js';
import { workable } from './workable.js';
import { workday } from './workday.js';

export const ATS_ADAPTERS: readonly Adapter[] = [
  greenhouse,
  lever,
  ashby,
  smartrecruiters,
  workday,
  personio,
  recruitee,
  workable,
  successfactors,
  join,
  prospective,
  softgarden,
  teamtailor,
  oracle,
  umantis,
  rexx,
  talentsoft,
  icims,
  bamboohr,
  ukg,
];
