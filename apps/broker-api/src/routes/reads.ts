import { RefusedError } from '@jobcache/observation-schema';
import { readAd } from '@jobcache/reads';
import { type Route, route } from '../route.js';

export const readRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/v1/ads/:ad_id',
    access: 'read',
    summary: 'An ad and its payload',
    async handle({ database, params }) {
      const ad = await readAd(database, params.ad_id ?? '');
      if (!ad) throw new RefusedError('unknown_ad', 'No ad has this id', 'ad_id');
      return ad;
    },
  }),
];
