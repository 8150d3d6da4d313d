# Traefik's own settings (3.3 or later), such as /etc/traefik/traefik.yml. The game's route is in blockfit.yml.

entryPoints:
  web:
    address: ":80"
  websecure:
    address: ":443"
    transport:
      respondingTimeouts:
        # Time to upload a player's import file; the default is a minute. Multiply it by BLOCKFIT_STORAGE_MULTIPLE.
        readTimeout: 30m

providers:
  file:
    filename: /etc/traefik/blockfit.yml

certificatesResolvers:
  letsencrypt:
    acme:
      storage: /etc/traefik/acme.json
      tlsChallenge: {}
