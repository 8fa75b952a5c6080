service "web" {
  hosts = [for n in range(2) : cidrhost(network, 10 + n)]
}

service "api" {
  hosts = [cidrhost(network, 20)]
}
