import type { Schemas } from 'einmal/client';
import type { Words } from '../core/language.js';

export const RHYTHMS: Record<Schemas['Schedule']['every'], Words> = {
  month: ['monatlich', 'monthly'],
  quarter: ['vierteljährlich', 'quarterly'],
  year: ['jährlich', 'yearly'],
};
