/**
 * Connections to Redis that time out, reconnect and follow failovers, under Sentinel and in a
 * Cluster too, and the Lua scripts sent over them.
 */
@NullMarked
package dev.usher.infra.redis;

import org.jspecify.annotations.NullMarked;
