import { readPlatformSettings } from '../settings/platform.ts';
import { Settings } from '../settings/source.ts';

export const readEnvironment = (environment) => readPlatformSettings(new Settings(environment));
