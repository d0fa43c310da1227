import * as z from 'zod'

/** Every write to the providers that admins set up locks this subject. */
export const ADDED_PROVIDERS = 'providers'

export const providerNameField = z
  .string()
  .trim()
  .regex(
    /^[a-z][a-z\d-]{0,39}$/,
    'A name is up to 40 small letters, digits and "-", such as lab-gateway.',
  )
