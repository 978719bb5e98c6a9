import './profile.css';

export { ProfilePage } from './ProfilePage.tsx';
