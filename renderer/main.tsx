import './shell/no-eval.ts';
import './styles/index.css';
import { BlueprintProvider, FocusStyleManager } from '@blueprintjs/core';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { settleStartLocale } from './shell/LocaleRoot.tsx';
import { routes } from './shell/routes/index.tsx';
import { store } from './client/api/store.ts';
import { RouterContext } from './client/Redirect.tsx';
import { followTheme } from './client/theme.ts';
import { copyPlainTables } from './ui/grid/plain-tables.ts';

FocusStyleManager.onlyShowFocusOnTabs();
followTheme();
copyPlainTables();
settleStartLocale();

const container = document.getElementById('root');
if (!container) throw new Error('index.html has no #root');

const router = createBrowserRouter(routes);
createRoot(container).render(
  <StrictMode>
    <Provider store={store}>
      <BlueprintProvider>
        <RouterContext value={router}>
          <RouterProvider router={router} />
        </RouterContext>
      </BlueprintProvider>
    </Provider>
  </StrictMode>,
);
