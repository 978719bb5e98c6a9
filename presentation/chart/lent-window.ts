const isLent = !('window' in globalThis);
if (isLent) Object.assign(globalThis, { window: {} });

export function takeWindowBack(): void {
  if (isLent) Reflect.deleteProperty(globalThis, 'window');
}
