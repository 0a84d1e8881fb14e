import { Entity, PrimaryColumn } from 'typeorm';

/** Marks the address of a deactivated person, so that `OIDC_DOMAINS` does not admit it anew once they are erased. */
@Entity('former_addresses')
export class FormerAddress {
  /** A keyed hash, from which the address cannot be read. */
  @PrimaryColumn('text') mark!: string;
}
