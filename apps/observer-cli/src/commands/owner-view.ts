import { homedir } from 'node:os';
import { OwnerRefusal, pagesOf, printPage, recoveryFor, viewerOf } from '@jobcache/owner-view';

interface Options {
  state: string;
  section: string;
  offset: number;
  limit: number;
}

export async function ownerViewCommand(options: Options): Promise<{ page?: string; refusal?: object }> {
  const { state, section, offset, limit } = options;
  try {
    const page = await pagesOf(viewerOf(process.env, homedir()), state).page(section, offset, limit);
    return { page: printPage(page).trimEnd() };
  } catch (error) {
    if (!(error instanceof OwnerRefusal)) throw error;
    return { refusal: { error: error.code, recovery: recoveryFor(error.code) } };
  }
}
