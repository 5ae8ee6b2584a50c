import * as documents from './documents.js';
import * as money from './money.js';
import * as monthEnd from './month-end.js';
import * as people from './people.js';
import * as settings from './settings.js';
import * as shops from './shops.js';
import * as writing from './writing.js';

const AREAS = [people, writing, documents, money, shops, monthEnd, settings];

/** Each area's main flow. Most meet a refusal on the way. */
export const MAIN_FLOWS = AREAS.map(({ main }) => main);

/** Failures that take a test of their own. */
export const FAILURES = AREAS.flatMap(({ failures }) => failures ?? []);
