import { type Route, route } from '../route.js';

export const operationRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/healthz',
    access: 'public',
    summary: 'Whether the process is up',
    handle: () => ({ status: 'ok' }),
  }),
];
