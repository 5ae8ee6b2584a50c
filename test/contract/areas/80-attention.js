import { eventually } from '../../support/api.js';
import { byId, READ } from '../roles.js';

export const ROUTES = {
  'GET /v1/attention': [READ],
  'POST /v1/attention/{id}/dismiss': [READ, byId('entry')],
};

export async function furnish({ api }) {
  for (let copy = 0; copy < 2; copy++) await api.issue({ issueDate: '2026-05-09' });
  const { id } = await eventually(async () => (await api.all('/v1/attention?kind=possibleDuplicate'))[0]);
  return { entry: id };
}
