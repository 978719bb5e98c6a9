export { EcbOffer } from './EcbOffer.tsx';
