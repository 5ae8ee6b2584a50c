import { apiAt, bodyOf, SELLER } from '../../support/api.js';
import { addPerson, PASSWORD, tokenOf } from '../../support/people.js';
import { OPERATOR_KEY } from '../../support/service.js';
import { ADMIN, byId, OPERATOR, PUBLIC, READ, withBody } from '../roles.js';

/** Each request uses up a link or a person. This many last for all walks. */
const SUPPLY = 20;
const email = 'steuerberatung@example.com';
let invited = 0;

const newUser = () => ({ email: `kollegin${++invited}@example.com`, role: 'issuer' });
const several = (make) => Promise.all(Array.from({ length: SUPPLY }, make));

export async function furnish({ api }) {
  const invite = async () => bodyOf(await api.post('/v1/users', newUser()), 201);
  const inviteToken = async () => tokenOf((await invite()).inviteUrl);
  const operator = apiAt(api.url, OPERATOR_KEY);
  const setupToken = async () => tokenOf(bodyOf(await operator.post('/v1/setup-links'), 201).setupUrl);
  return {
    user: (await addPerson(api, 'accountant', { email })).session.userId,
    leavingUsers: await several(async () => (await invite()).id),
    inviteTokens: await several(inviteToken),
    setupTokens: await several(setupToken),
  };
}

/** A request whose first success uses up the entry that it names. */
const usingUp = (supply, requestOf) => (ids) => ({
  ...requestOf(ids[supply][0]),
  onSuccess: () => ids[supply].shift(),
});

export const ROUTES = {
  'POST /v1/users': [ADMIN, () => ({ body: newUser() })],
  'GET /v1/users': [ADMIN],
  'PATCH /v1/users/{id}': [ADMIN, byId('user', { role: 'accountant' })],
  'POST /v1/users/{id}/invitations': [ADMIN, byId('user')],
  'DELETE /v1/users/{id}': [ADMIN, usingUp('leavingUsers', (id) => ({ path: { id } }))],
  'POST /v1/invitations/look-up': [PUBLIC, (ids) => ({ body: { token: ids.inviteTokens[0] } })],
  'POST /v1/invitations/accept': [
    PUBLIC,
    usingUp('inviteTokens', (token) => ({ body: { token, password: PASSWORD } })),
  ],

  'POST /v1/session': [PUBLIC, withBody({ email, password: PASSWORD })],
  'GET /v1/session': [READ],
  'DELETE /v1/session': [PUBLIC],
  'POST /v1/password': [PUBLIC, withBody({ email, password: PASSWORD, newPassword: PASSWORD })],
  'POST /v1/password-resets': [PUBLIC, () => ({ body: { email: newUser().email } })],
  'POST /v1/password-links': [OPERATOR, withBody({ email })],

  'POST /v1/setup-links': [OPERATOR],
  'POST /v1/setup/look-up': [PUBLIC, (ids) => ({ body: { token: ids.setupTokens[0] } })],
  'POST /v1/setup': [
    PUBLIC,
    usingUp('setupTokens', (token) => ({
      body: { token, email: newUser().email, password: PASSWORD, name: 'Beispiel Shop', seller: SELLER },
    })),
  ],
};
