import { configureStore, createListenerMiddleware, createSlice, isAnyOf } from '@reduxjs/toolkit';
import { useDispatch, useSelector } from 'react-redux';
import { z } from 'zod';
import { api, sessionRefused } from './client.ts';
import { lastDataset } from '../remembered.ts';
import { stored } from '../storage.ts';

const sidebarCollapsed = stored<boolean | null>('sidebarCollapsed', z.boolean(), null);

const frame = createSlice({
  name: 'frame',
  /** `sidebarCollapsed` is `null` until the user chooses, and follows the window's width. */
  initialState: () => ({ sidebarCollapsed: sidebarCollapsed.read(), signedIn: false, signOuts: 0, tradeChanges: 0 }),
  reducers: {
    sidebarSet(state, { payload }: { payload: boolean }) {
      state.sidebarCollapsed = payload;
    },
    /** The user chose to leave, so the open page starts afresh, without what it had shown or filled in for them. */
    signedOut(state) {
      state.signOuts += 1;
    },
    userChanged(state) {
      state.signedIn = false;
    },
  },
  extraReducers: (builder) =>
    builder
      .addMatcher(api.endpoints.read.matchFulfilled, (state, { meta }) => {
        if (meta.arg.originalArgs.name === 'getInfo') state.signedIn = true;
      })
      // For what holds records outside the cache.
      .addMatcher(api.util.invalidateTags.match, (state, { payload }) => {
        if (payload.includes('trade')) state.tradeChanges += 1;
      }),
});
export const { sidebarSet, signedOut, userChanged } = frame.actions;

const effects = createListenerMiddleware<{ frame: ReturnType<typeof frame.reducer> }>();
effects.startListening({ actionCreator: sidebarSet, effect: ({ payload }) => sidebarCollapsed.write(payload) });
effects.startListening({
  matcher: isAnyOf(sessionRefused),
  effect(_action, listener) {
    if (listener.getState().frame.signedIn) listener.dispatch(userChanged());
  },
});
effects.startListening({
  actionCreator: userChanged,
  effect(_action, { dispatch }) {
    lastDataset.clear();
    dispatch(api.util.resetApiState());
  },
});

export const store = configureStore({
  reducer: { frame: frame.reducer, [api.reducerPath]: api.reducer },
  // The development checks walk every cached row on every action.
  middleware: (defaults) =>
    defaults({ immutableCheck: false, serializableCheck: false }).prepend(effects.middleware).concat(api.middleware),
});

export const useAppSelector = useSelector.withTypes<ReturnType<typeof store.getState>>();
export const useAppDispatch = useDispatch.withTypes<typeof store.dispatch>();
