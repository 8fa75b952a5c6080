package dev.loam.install.oci;

import dev.loam.install.site.Once;
import dev.loam.install.site.Site;
import dev.loam.install.web.Web;
import java.io.IOException;

/** Opens each repository once, so that it is logged in to once. Any thread may use this. */
public final class OciRegistries {
  private final Site site;
  private final Web web;
  private final Once<Logins> logins = new Once<>();
  private final Once<Repository> repositories = new Once<>();

  public OciRegistries(Site site, Web web) {
    this.site = site;
    this.web = web;
  }

  /** {@code address} is {@code HOST/NAME}. */
  public Repository open(String address) throws IOException {
    return repositories.get(
        address, () -> new Repository(web, logins.get("", () -> new Logins(site)), address));
  }
}
