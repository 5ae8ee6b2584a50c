import {
  BellRing,
  CalendarCheck,
  FileText,
  House,
  Landmark,
  Repeat,
  Settings,
  Store,
  type LucideIcon,
} from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import type { Words } from '../core/language.js';
import type { Place } from '../core/router.js';
import type { Right } from '../core/session.js';

interface Screen {
  Component: ComponentType<Place>;
  needs?: Right;
  /** Its entry in the menu, or the name of the screen whose entry it shares. */
  menu?: [LucideIcon, Words] | string;
}

/** By the first part of the address. A `/*` stands for one more part. */
export const SCREENS: Record<string, Screen> = {
  '': { menu: [House, ['Start', 'Home']], Component: lazy(() => import('../home/home-screen.js')) },
  documents: {
    menu: [FileText, ['Belege', 'Documents']],
    Component: lazy(() => import('../documents/list-screen.js')),
  },
  'documents/*': { menu: 'documents', Component: lazy(() => import('../documents/document-screen.js')) },
  write: { menu: 'documents', needs: 'issue', Component: lazy(() => import('../editor/editor-screen.js')) },
  bank: { menu: [Landmark, ['Bank', 'Bank']], Component: lazy(() => import('../bank/bank-screen.js')) },
  debits: { menu: 'bank', Component: lazy(() => import('../bank/debits-screen.js')) },
  reminders: {
    menu: [BellRing, ['Mahnungen', 'Reminders']],
    Component: lazy(() => import('../reminders/reminders-screen.js')),
  },
  schedules: {
    menu: [Repeat, ['Serien', 'Schedules']],
    Component: lazy(() => import('../schedules/schedules-screen.js')),
  },
  schedule: { menu: 'schedules', needs: 'issue', Component: lazy(() => import('../schedules/schedule-screen.js')) },
  shops: { menu: [Store, ['Shops', 'Shops']], Component: lazy(() => import('../shops/shops-screen.js')) },
  'month-end': {
    menu: [CalendarCheck, ['Abschluss', 'Month-end']],
    needs: 'account',
    Component: lazy(() => import('../month-end/month-end-screen.js')),
  },
  settings: {
    menu: [Settings, ['Einstellungen', 'Settings']],
    needs: 'account',
    Component: lazy(() => import('../settings/settings-screen.js')),
  },
  account: { Component: lazy(() => import('../people/account-screen.js')) },
};

export function screenNameOf([first = '', second]: string[]): string {
  return second && Object.hasOwn(SCREENS, `${first}/*`) ? `${first}/*` : first;
}
