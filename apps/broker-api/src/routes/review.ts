import { submitResultSchema } from '@jobcache/observation-schema';
import {
  correctionSchema,
  correctValue,
  requestVerification,
  takeDownAd,
  takedownRequestSchema,
  takedownSchema,
  verificationReplySchema,
  verificationRequestSchema,
} from '@jobcache/review';
import * as v from 'valibot';
import { type Route, route } from '../route.js';

export const reviewRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/admin/ads/:ad_id/verify',
    access: 'admin',
    summary: "Have another device verify an ad's values",
    body: v.optional(verificationRequestSchema),
    reply: verificationReplySchema,
    handle: ({ database, params, body }) => requestVerification(database, params.ad_id ?? '', body),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/ads/:ad_id/correct',
    access: 'admin',
    summary: 'Correct a value, by an Observation of the operator device',
    body: correctionSchema,
    reply: submitResultSchema,
    handle: ({ database, params, body }) => correctValue(database, params.ad_id ?? '', body),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/ads/:ad_id/take-down',
    access: 'admin',
    summary: 'Delete an ad with its evidence, and keep it from being crawled again',
    body: takedownRequestSchema,
    reply: takedownSchema,
    handle: ({ database, objects, params, body }) => takeDownAd({ database, objects }, params.ad_id ?? '', body),
  }),
];
