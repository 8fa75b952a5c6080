package dev.loam.storage.azure;

import static java.util.Objects.requireNonNull;

import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import com.azure.core.http.HttpClient;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Configuration;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobHttpHeaders;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.DeleteSnapshotsOptionType;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Tls;
import dev.loam.storage.remote.Web;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Digests;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A container of blobs, reached with whichever credential the settings give. */
final class Container implements Blobs {
  private final BlobContainerClient client;

  Container(Settings settings) {
    settings.refuse("endpoint", "Use \"metadata_host\" for a cloud of your own.");
    client = attempt("sign in to Azure", "The azurerm backend", () -> connect(settings));
  }

  private static BlobContainerClient connect(Settings settings) {
    Tls tls = new Tls(settings, false, null);
    Supplier<Web> web = () -> new Web(settings, tls, Web.Retries.USUAL);
    Cloud cloud = Cloud.of(settings, web);
    HttpClient http =
        new JdkHttpClientBuilder(
                java.net.http.HttpClient.newBuilder()
                    .proxy(settings.proxies())
                    .sslContext(tls.context()))
            .configuration(Configuration.NONE)
            .build();
    String account = settings.required("storage_account_name");
    BlobContainerClientBuilder builder =
        new BlobContainerClientBuilder()
            .httpClient(http)
            // Old enough for Azure Stack and emulators, and it has all that is used here.
            .serviceVersion(BlobServiceVersion.V2021_08_06)
            .retryOptions(
                new RequestRetryOptions(RetryPolicyType.EXPONENTIAL, 6, 300, 200L, 10_000L, null));
    String endpoint = "https://" + account + ".blob." + cloud.storageSuffix();
    String key = settings.secret("access_key", "ARM_ACCESS_KEY");
    String signature = settings.secret("sas_token", "ARM_SAS_TOKEN");
    if (key == null && signature == null) {
      TokenCredential login = new AzureLogin(settings, cloud, http, web).credential();
      if (settings.flag("lookup_blob_endpoint", "ARM_USE_DNS_ZONE_ENDPOINT")) {
        endpoint =
            Documents.text(
                manage(settings, cloud, login, web.get(), "GET", ""),
                "properties",
                "primaryEndpoints",
                "blob");
      }
      if (settings.flag("use_azuread_auth", "ARM_USE_AZUREAD")) {
        builder.credential(login);
      } else {
        key =
            Documents.text(
                manage(settings, cloud, login, web.get(), "POST", "/listKeys"), "keys", "value");
      }
    }
    builder.endpoint(endpoint).containerName(settings.required("container_name"));
    if (key != null) {
      builder.credential(new StorageSharedKeyCredential(account, key));
    } else if (signature != null) {
      builder.sasToken(signature);
    }
    return builder.buildClient();
  }

  /** Asks Resource Manager about the storage account. */
  private static Web.Reply manage(
      Settings settings,
      Cloud cloud,
      TokenCredential login,
      Web web,
      String method,
      String action) {
    URI url =
        URI.create(
            "%s/subscriptions/%s/resourceGroups/%s/providers/Microsoft.Storage/storageAccounts/%s%s?api-version=2023-01-01"
                .formatted(
                    cloud.management(),
                    Web.escape(settings.required("subscription_id", "ARM_SUBSCRIPTION_ID")),
                    Web.escape(settings.required("resource_group_name")),
                    Web.escape(settings.required("storage_account_name")),
                    action));
    String token =
        login
            .getTokenSync(new TokenRequestContext().addScopes(cloud.management() + "/.default"))
            .getToken();
    return web.send(
        "look up the storage account",
        method,
        url,
        Map.of("Authorization", "Bearer " + token),
        null);
  }

  String url() {
    return client.getBlobContainerUrl();
  }

  BlockBlobClient blob(String name) {
    return client.getBlobClient(name).getBlockBlobClient();
  }

  @Override
  public byte @Nullable [] get(String name) {
    return unless(name, () -> blob(name).downloadContent().toBytes(), BlobErrorCode.BLOB_NOT_FOUND);
  }

  @Override
  public void put(String name, byte[] content) {
    unless(name, () -> upload(name, content, new BlobRequestConditions(), Map.of()));
  }

  /** Writes only if there is no such blob. */
  void create(String name, byte[] content) {
    unless(
        name,
        () -> upload(name, content, new BlobRequestConditions().setIfNoneMatch("*"), Map.of()),
        BlobErrorCode.BLOB_ALREADY_EXISTS,
        BlobErrorCode.CONDITION_NOT_MET,
        BlobErrorCode.LEASE_ID_MISSING);
  }

  Object upload(
      String name, byte[] content, BlobRequestConditions conditions, Map<String, String> metadata) {
    return blob(name)
        .uploadWithResponse(
            new BlockBlobSimpleUploadOptions(BinaryData.fromBytes(content))
                .setContentMd5(Digests.md5(content))
                .setHeaders(new BlobHttpHeaders().setContentType("application/json"))
                .setMetadata(metadata)
                .setRequestConditions(conditions),
            null,
            Context.NONE);
  }

  @Override
  public void delete(String name) {
    unless(
        name,
        () ->
            blob(name)
                .deleteIfExistsWithResponse(
                    DeleteSnapshotsOptionType.INCLUDE, null, null, Context.NONE));
  }

  @Override
  public List<String> list(String prefix) {
    return requireNonNull(
        unless(
            prefix,
            () ->
                client.listBlobs(new ListBlobsOptions().setPrefix(prefix), null).stream()
                    .map(BlobItem::getName)
                    .toList()));
  }

  /** Makes a request, and gives null if it fails in one of the {@code expected} ways. */
  <T> @Nullable T unless(String name, Supplier<T> request, BlobErrorCode... expected) {
    String where = url() + "/" + name;
    return attempt(
            "use Azure Storage",
            where,
            () -> {
              try {
                return Optional.of(request.get());
              } catch (BlobStorageException e) {
                if (Arrays.asList(expected).contains(e.getErrorCode())) {
                  return Optional.<T>empty();
                }
                String detail =
                    where + ": status " + e.getStatusCode() + ", " + e.getErrorCode() + ".";
                throw e.getStatusCode() == 403
                    ? new Blobs.Refused("Cannot use Azure Storage", detail)
                    : new DiagnosticException("Cannot use Azure Storage", detail);
              }
            })
        .orElse(null);
  }

  /** The SDK wraps what it meets in plain runtime exceptions. */
  private static <T> T attempt(String what, String where, Supplier<T> request) {
    try {
      return request.get();
    } catch (DiagnosticException e) {
      throw e;
    } catch (RuntimeException e) {
      throw e.getCause() instanceof DiagnosticException inner
          ? inner
          : new DiagnosticException("Cannot " + what, where + ": " + e.getMessage());
    }
  }
}
