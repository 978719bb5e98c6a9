export { useBuying, type Buying } from '../listing/index.ts';
