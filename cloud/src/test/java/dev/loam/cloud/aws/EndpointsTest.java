package dev.loam.cloud.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.cloud.CloudFixture;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.sts.endpoints.StsEndpointProvider;

/** Only addresses are worked out here. No request is sent. */
class EndpointsTest extends CloudFixture {
  private static final List<String> REGIONS =
      List.of(
          "us-east-1",
          "eu-west-1",
          "cn-north-1",
          "us-gov-west-1",
          "eusc-de-east-1",
          "us-iso-east-1",
          "us-isob-east-1",
          "eu-isoe-west-1",
          "us-isof-south-1");

  private final SoftAssertions all = new SoftAssertions();

  @Test
  void theyAgreeWithTheSdksRules() throws IOException {
    for (String name : REGIONS) {
      for (int options = 0; options < 8; options++) {
        boolean fips = (options & 1) > 0;
        boolean dual = (options & 2) > 0;
        boolean path = (options & 4) > 0;
        Region region = Region.of(name);
        AwsAccess access =
            AwsAccess.of(
                settings(
                    "'region': '%s', 'use_fips_endpoint': %s, 'use_dualstack_endpoint': %s, 'use_path_style': %s"
                        .formatted(name, fips, dual, path)));
        agree(
            access.endpoints().of(Service.STS, name),
            StsEndpointProvider.defaultProvider()
                .resolveEndpoint(ask -> ask.region(region).useFips(fips).useDualStack(dual)));
        for (String bucket :
            List.of(
                "states",
                "my.states",
                "Old_Name",
                "ab",
                "states--usw2-az1--x-s3",
                "arn:aws:s3:eu-west-1:111111111111:accesspoint/door")) {
          agree(
              BucketAddress.of(access, bucket).url(),
              S3EndpointProvider.defaultProvider()
                  .resolveEndpoint(ask ->
                      ask.bucket(bucket)
                          .region(region)
                          .useFips(fips)
                          .useDualStack(dual)
                          .forcePathStyle(path)));
        }
      }
    }
    all.assertAll();
  }

  /** The SDK refuses the combinations that AWS does not offer. */
  private void agree(HttpUrl ours, CompletableFuture<Endpoint> theirs) {
    if (!theirs.isCompletedExceptionally()) {
      all.assertThat(ours).isEqualTo(HttpUrl.get(theirs.join().endpointUrl().toUri()));
    }
  }

  private String s3(String members) throws IOException {
    return AwsAccess.of(settings("'region': 'us-east-1'" + members))
        .endpoints()
        .of(Service.S3, "us-east-1")
        .host();
  }

  @Test
  void theNarrowestChoiceWins() throws IOException {
    write(".aws/config", "[default]\nendpoint_url = https://profile.test");
    assertThat(s3("")).isEqualTo("profile.test");
    write(
        ".aws/config",
"""
[default]
endpoint_url = https://profile.test
services = ours
[services ours]
s3 =
  endpoint_url = https://service.test
""");
    assertThat(s3("")).isEqualTo("service.test");
    environment.put("AWS_ENDPOINT_URL", "https://all.test");
    assertThat(s3("")).isEqualTo("all.test");
    environment.put("AWS_ENDPOINT_URL_S3", "https://variable.test");
    assertThat(s3("")).isEqualTo("variable.test");
    assertThat(s3(", 'endpoints': {'s3': 'setting.test'}")).isEqualTo("setting.test");
  }

  @Test
  void aRegionCannotLeadToAnotherHost() throws IOException {
    AwsAccess access = AwsAccess.of(settings("'region': 'example.test/'"));
    assertThatThrownBy(() -> BucketAddress.of(access, "states")).hasMessageContaining("region");
  }
}
