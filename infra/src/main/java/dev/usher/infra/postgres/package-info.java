/** Connections to Postgres that follow its primary, time out and queue within a bound. */
@NullMarked
package dev.usher.infra.postgres;

import org.jspecify.annotations.NullMarked;
