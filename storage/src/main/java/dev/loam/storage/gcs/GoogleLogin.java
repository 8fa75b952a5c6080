package dev.loam.storage.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.http.HttpTransportFactory;
import com.google.auth.oauth2.ExternalAccountAuthorizedUserCredentials;
import com.google.auth.oauth2.ExternalAccountCredentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ImpersonatedCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.auth.oauth2.UserCredentials;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.run.Proxies;
import dev.loam.storage.format.JsonReader;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Tls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gets access tokens through Google's library. */
final class GoogleLogin {
  private static final List<String> SCOPES =
      List.of("https://www.googleapis.com/auth/cloud-platform");

  private final GoogleCredentials credentials;

  GoogleLogin(Settings settings, @Nullable String token, @Nullable String impersonated) {
    Proxies proxies = settings.proxies();
    NetHttpTransport transport =
        new NetHttpTransport.Builder()
            .setSslSocketFactory(new Tls(settings, false, null).context().getSocketFactory())
            .setConnectionFactory(url ->
                (HttpURLConnection)
                    url.openConnection(proxies.select(URI.create(url.toString())).getFirst()))
            .build();
    GoogleCredentials source =
        token == null
            ? find(settings, () -> transport).createScoped(SCOPES)
            : GoogleCredentials.create(new com.google.auth.oauth2.AccessToken(token, null));
    credentials =
        impersonated == null
            ? source
            : ImpersonatedCredentials.create(
                source,
                impersonated,
                settings.texts("impersonate_service_account_delegates"),
                SCOPES,
                3600,
                () -> transport);
  }

  private static GoogleCredentials find(Settings settings, HttpTransportFactory transport) {
    String given =
        settings.text(
            "credentials",
            "GOOGLE_BACKEND_CREDENTIALS",
            "GOOGLE_CREDENTIALS",
            "GOOGLE_APPLICATION_CREDENTIALS");
    if (given == null) {
      try {
        return GoogleCredentials.getApplicationDefault(transport);
      } catch (IOException e) {
        throw new DiagnosticException(
            "No Google credentials",
            "Set GOOGLE_APPLICATION_CREDENTIALS, or run \"gcloud auth application-default login\". "
                + e.getMessage());
      }
    }
    byte[] json =
        given.strip().startsWith("{") ? given.getBytes(UTF_8) : settings.file("credentials", given);
    InputStream stream = new ByteArrayInputStream(json);
    try {
      return switch (JsonReader.read(json, in -> in.map(in::textOrSkip)).getOrDefault("type", "")) {
        case "service_account" -> ServiceAccountCredentials.fromStream(stream, transport);
        case "authorized_user" -> UserCredentials.fromStream(stream, transport);
        case "external_account" -> ExternalAccountCredentials.fromStream(stream, transport);
        case "external_account_authorized_user" ->
            ExternalAccountAuthorizedUserCredentials.fromStream(stream, transport);
        case "impersonated_service_account" ->
            ImpersonatedCredentials.fromStream(stream, transport);
        default -> throw new IOException("unknown type");
      };
    } catch (IOException | RuntimeException e) {
      // The library casts and dereferences members unchecked, and its reason might quote the key.
      throw settings.invalid(
          "\"credentials\" must be a whole JSON key of Google's, or the path of one.");
    }
  }

  /** Renews the token when it is about to expire. */
  Map<String, String> headers() {
    try {
      Map<String, String> headers = new HashMap<>();
      credentials
          .getRequestMetadata()
          .forEach((name, values) -> headers.put(name, String.join(",", values)));
      return headers;
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot sign in to Google Cloud",
          e.getMessage()
              + (e.getCause() instanceof IOException cause
                      && !String.valueOf(e.getMessage())
                          .contains(String.valueOf(cause.getMessage()))
                  ? ": " + cause.getMessage()
                  : ""));
    }
  }
}
