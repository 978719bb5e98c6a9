export { HomePage, StartPage } from './HomePage.tsx';
