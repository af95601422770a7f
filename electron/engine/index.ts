export { SiteloupeError } from '../../shared/errors.ts';
