package dev.loam.storage.s3;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.run.Proxies;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Tls;
import dev.loam.storage.store.Blobs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;

/** Sets up AWS clients from the backend's settings, its environment and the shared files. */
final class Clients {
  private final Settings settings;
  private final Region region;
  private final ProfileFile profiles;
  private final SdkHttpClient http;

  Clients(Settings settings) {
    this.settings = settings;
    region = region("region", settings.required("region", "AWS_REGION", "AWS_DEFAULT_REGION"));
    settings.nested("endpoints").refuse("sso", "Set AWS_ENDPOINT_URL_SSO instead.");
    if (!settings.textOr("standard", "retry_mode", "AWS_RETRY_MODE").matches("standard|adaptive")) {
      throw settings.invalid("\"retry_mode\" must be \"standard\" or \"adaptive\".");
    }
    ProfileFile.Aggregator files = ProfileFile.aggregator();
    addFiles(
        files,
        ProfileFile.Type.CREDENTIALS,
        "shared_credentials_files",
        settings.textOr(
            "~/.aws/credentials", "shared_credentials_file", "AWS_SHARED_CREDENTIALS_FILE"));
    addFiles(
        files,
        ProfileFile.Type.CONFIGURATION,
        "shared_config_files",
        requireNonNullElse(
            settings.variable("AWS_CONFIG_FILE", "AWS_SHARED_CONFIG_FILE"), "~/.aws/config"));
    profiles = files.build();
    http = transport();
  }

  private Region region(String setting, String name) {
    if (name.isBlank()) {
      throw settings.invalid("\"" + setting + "\" is blank.");
    }
    return Region.of(name.strip());
  }

  /** In the aggregate the first file wins, and in the settings the last. */
  private void addFiles(
      ProfileFile.Aggregator files, ProfileFile.Type type, String name, String usual) {
    for (String file : settings.has(name) ? settings.texts(name).reversed() : List.of(usual)) {
      if (Files.isRegularFile(settings.path(file))) {
        try {
          files.addFile(
              ProfileFile.builder()
                  .type(type)
                  .content(new ByteArrayInputStream(settings.file(name, file)))
                  .build());
        } catch (IllegalArgumentException e) {
          throw settings.invalid(file + " cannot be read: " + e.getMessage() + ".");
        }
      }
    }
  }

  private SdkHttpClient transport() {
    Proxies proxies = settings.proxies();
    String bundle = settings.text("custom_ca_bundle", "AWS_CA_BUNDLE");
    SSLSocketFactory sockets =
        new Tls(
                settings,
                settings.flag("insecure"),
                bundle == null ? null : settings.file("custom_ca_bundle", bundle))
            .context()
            .getSocketFactory();
    return UrlConnectionHttpClient.create(url -> {
      try {
        HttpURLConnection connection =
            (HttpURLConnection) url.toURL().openConnection(proxies.select(url).getFirst());
        connection.setConnectTimeout(30_000);
        connection.setReadTimeout(120_000);
        if (connection instanceof HttpsURLConnection secure) {
          secure.setSSLSocketFactory(sockets);
        }
        return connection;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
  }

  ProfileFile profiles() {
    return profiles;
  }

  String profileName() {
    return settings.textOr("default", "profile", "AWS_PROFILE", "AWS_DEFAULT_PROFILE");
  }

  static @Nullable String endpoint(Settings settings, String service) {
    String upper = service.toUpperCase(Locale.ROOT);
    Settings endpoints = settings.nested("endpoints");
    return endpoints.has(service)
        ? endpoints.text(service)
        : settings.text(
            service.equals("s3") ? "endpoint" : service + "_endpoint",
            "AWS_ENDPOINT_URL_" + upper,
            "AWS_" + upper + "_ENDPOINT",
            "AWS_ENDPOINT_URL");
  }

  <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B prepare(
      B builder, String service, AwsCredentialsProvider credentials) {
    String endpoint = endpoint(settings, service);
    if (endpoint != null) {
      URI url =
          settings.url(
              "endpoints." + service, endpoint.contains("://") ? endpoint : "https://" + endpoint);
      builder.endpointOverride(url);
    }
    int attempts = settings.countOr(5, "max_retries") + 1;
    boolean adaptive = "adaptive".equals(settings.text("retry_mode", "AWS_RETRY_MODE"));
    return builder
        .httpClient(http)
        .region(
            service.equals("sts") && settings.text("sts_region") instanceof String own
                ? region("sts_region", own)
                : region)
        .credentialsProvider(credentials)
        .fipsEnabled(
            endpoint == null && settings.flag("use_fips_endpoint", "AWS_USE_FIPS_ENDPOINT"))
        .dualstackEnabled(
            endpoint == null
                && settings.flag("use_dualstack_endpoint", "AWS_USE_DUALSTACK_ENDPOINT"))
        .overrideConfiguration(options ->
            options
                .defaultProfileFile(profiles)
                .defaultProfileName(profileName())
                .retryStrategy(
                    adaptive
                        ? AwsRetryStrategy.adaptiveRetryStrategy().toBuilder()
                            .maxAttempts(attempts)
                            .build()
                        : AwsRetryStrategy.standardRetryStrategy().toBuilder()
                            .maxAttempts(attempts)
                            .build()));
  }

  StsClient sts(AwsCredentialsProvider credentials) {
    return prepare(StsClient.builder(), "sts", credentials).build();
  }

  /** {@code what} completes "Cannot ...". */
  static <T> T call(String what, String where, Supplier<T> request) {
    try {
      return request.get();
    } catch (AwsServiceException e) {
      String code = e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
      String detail = where + ": " + (code == null ? "" : code + ": ") + e.getMessage();
      throw e.statusCode() == 403 && (code == null || code.equals("AccessDenied"))
          ? new Blobs.Refused("Cannot " + what, detail)
          : new DiagnosticException("Cannot " + what, detail);
    } catch (SdkException
        | UncheckedIOException
        | IllegalStateException
        | IllegalArgumentException e) {
      throw new DiagnosticException("Cannot " + what, where + ": " + e.getMessage());
    }
  }
}
