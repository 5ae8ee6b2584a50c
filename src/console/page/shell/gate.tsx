import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { switchLanguage, t } from '../core/language.js';

export const LanguageSwitch = ({ className }: { className: string }) => (
  <button type="button" className={className} lang={t('en', 'de')} onClick={switchLanguage}>
    <Languages aria-hidden />
    <span>{t('English', 'Deutsch')}</span>
  </button>
);

/** The frame of all that comes before signing in. */
export const Gate = ({ children }: { children: ReactNode }) => (
  <div className="gate">
    <header className="row apart">
      <div className="brand">einmal</div>
      <LanguageSwitch className="button plain" />
    </header>
    <main>{children}</main>
  </div>
);
