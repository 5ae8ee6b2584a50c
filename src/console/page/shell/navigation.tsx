import { CircleUser, Ellipsis, LogOut } from 'lucide-react';
import { useState } from 'react';
import { t } from '../core/language.js';
import { addressOf } from '../core/router.js';
import { signOut, useSession } from '../core/session.js';
import { useAction } from '../ui/button.js';
import { LanguageSwitch } from './gate.js';
import { SCREENS } from './screens.js';

export function Navigation({ current }: { current: string }) {
  const { may, name, settings } = useSession();
  const [isOpen, setOpen] = useState(false);
  const leaving = useAction(signOut);
  const linkTo = (screen: string) => ({
    className: 'entry',
    href: addressOf(screen),
    'aria-current': screen === current ? ('page' as const) : undefined,
  });
  return (
    <nav className={`side ${isOpen ? 'open' : ''}`} aria-label={t('Hauptmenü', 'Main menu')}>
      <div className="brand">
        <div>
          einmal<small>{settings.seller.name}</small>
        </div>
      </div>
      <button type="button" className="entry toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Ellipsis aria-hidden />
        {t('Menü', 'Menu')}
      </button>
      {Object.entries(SCREENS).map(([screen, { menu, needs }]) => {
        if (!Array.isArray(menu) || (needs && !may[needs])) return null;
        const [Icon, words] = menu;
        return (
          <a key={screen} {...linkTo(screen)}>
            <Icon aria-hidden />
            <span>{t(...words)}</span>
          </a>
        );
      })}
      <div className="foot">
        <a {...linkTo('account')}>
          <CircleUser aria-hidden />
          <span>{name}</span>
        </a>
        <LanguageSwitch className="entry" />
        <button type="button" className="entry" onClick={() => leaving.mutate()}>
          <LogOut aria-hidden />
          <span>{t('Abmelden', 'Sign out')}</span>
        </button>
      </div>
    </nav>
  );
}
