import { serveScans } from '@jobcache/native-logs';

serveScans();
