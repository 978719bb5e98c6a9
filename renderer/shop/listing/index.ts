import './listing.css';

export { Cover, ListedPrice, ListingCard } from './cards.tsx';
export { FileList } from './FileList.tsx';
export { FileManager } from './FileManager.tsx';
export { Purchase } from './Purchase.tsx';
export { useBuying } from './use-buying.ts';
export { useKeyword } from './use-keyword.tsx';
