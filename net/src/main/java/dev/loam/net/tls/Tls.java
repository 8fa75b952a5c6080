package dev.loam.net.tls;

import dev.loam.net.Surroundings;
import java.io.IOException;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import okhttp3.internal.tls.OkHostnameVerifier;
import org.jspecify.annotations.Nullable;

/**
 * How to secure a connection. Nothing is read until one needs it.
 *
 * @param authorities null to take any certificate for any name
 * @param serverName what to ask for and expect, in place of the host
 */
public record Tls(
    @Nullable Authorities authorities, @Nullable Identity identity, @Nullable String serverName) {
  public static Tls of(Surroundings surroundings) {
    return new Tls(Authorities.of(surroundings), null, null);
  }

  public Tls trusting(@Nullable Authorities others) {
    return new Tls(others, identity, serverName);
  }

  public Tls identifiedBy(@Nullable Identity client) {
    return new Tls(authorities, client, serverName);
  }

  public Tls expecting(@Nullable String name) {
    return new Tls(authorities, identity, name);
  }

  private X509TrustManager trust() {
    return authorities == null ? new Credulous() : new Verifier(authorities);
  }

  /** Sockets that check the chain. Checking the name is for whoever connects them. */
  public SSLSocketFactory sockets() {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          identity == null ? null : identity.managers(), new TrustManager[] {trust()}, null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  public void secure(OkHttpClient.Builder client) {
    client
        .sslSocketFactory(new Renaming(sockets(), serverName), trust())
        .hostnameVerifier((host, session) ->
            authorities == null
                || OkHostnameVerifier.INSTANCE.verify(
                    serverName == null ? host : serverName, session));
  }
}
