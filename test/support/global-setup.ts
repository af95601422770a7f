import { buildStale } from '../../scripts/build.js';

// Worker threads, the command line and the window run from dist/, also under test.
export const setup = () => buildStale();
