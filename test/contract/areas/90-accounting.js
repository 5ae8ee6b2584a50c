import { ACCOUNT, inMay, withBody } from '../roles.js';

const reports = [
  'vat',
  'vat-details',
  'journal',
  'ec-sales',
  'oss',
  'open-items',
  'payments',
  'completeness',
  'duplicates',
];

export const ROUTES = {
  ...Object.fromEntries(reports.map((name) => [`GET /v1/reports/${name}`, [ACCOUNT, inMay]])),
  'GET /v1/exports/datev/pending': [ACCOUNT, inMay],
  'GET /v1/exports/datev': [ACCOUNT, inMay],
  'GET /v1/exports/datev/history': [ACCOUNT],
  'GET /v1/exports/datev-debtors': [ACCOUNT],
  'GET /v1/exports/datev-documents': [ACCOUNT, inMay],
  'GET /v1/exports/documents': [ACCOUNT, inMay],
  'GET /v1/exports/gobd': [ACCOUNT, inMay],
  'POST /v1/periods/close': [ACCOUNT, withBody({ through: '2026-04-30' })],
  'GET /v1/periods': [ACCOUNT],
  'GET /v1/ledger/verify': [ACCOUNT],
};
