/** The latency of a small query, as a service sees it. */
package dev.ravelsql.jmh.latency;
