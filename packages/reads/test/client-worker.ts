import { ReadClient } from '@jobcache/reads/client';

/** Calls one method of the client inside workerd. */
export default {
  async fetch(request: Request): Promise<Response> {
    const { options, method, args } = await request.json();
    try {
      const result = await new ReadClient(options)[method](...args);
      return Response.json({ result: result instanceof Response ? await result.text() : result });
    } catch ({ name, code, path }) {
      return Response.json({ error: { name, code, path } });
    }
  },
};
