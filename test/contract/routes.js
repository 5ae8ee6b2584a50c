import { readdirSync } from 'node:fs';

const FOLDER = new URL('areas/', import.meta.url);

/**
 * An area exports `ROUTES`: who may call each route, and a request that succeeds on a tenant from `furnishTenant`, when
 * all are sent in this order. Those requests and their answers are the examples of the OpenAPI document. It may export
 * `furnish(tenant, world)`, which adds what its requests need, and returns their ids.
 */
export const AREAS = await Promise.all(
  readdirSync(FOLDER)
    .sort()
    .map((file) => import(new URL(file, FOLDER).href)),
);

export const ROUTES = Object.assign({}, ...AREAS.map((area) => area.ROUTES));

export const rolesOf = (route) => ROUTES[route][0];
export const requestOf = (route, ids) => ROUTES[route][1]?.(ids) ?? {};
