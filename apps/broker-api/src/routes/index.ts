import type { Route } from '../route.js';
import { adminRoutes } from './admin.js';
import { crawlRoutes } from './crawl.js';
import { deviceRoutes } from './device.js';
import { operationRoutes } from './operations.js';
import { readRoutes } from './reads.js';
import { reviewRoutes } from './review.js';
import { sourceRoutes } from './sources.js';

export const ROUTES: readonly Route[] = [
  ...operationRoutes,
  ...deviceRoutes,
  ...crawlRoutes,
  ...readRoutes,
  ...adminRoutes,
  ...reviewRoutes,
  ...sourceRoutes,
];
