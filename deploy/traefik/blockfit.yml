# For Traefik's file provider, such as /etc/traefik/blockfit.yml.
# Start the game with BLOCKFIT_PUBLIC_URL=https://example.org/games/blockfit/
# To give it a whole site instead, keep only the Host rule, drop blockfit-last-slash, and use https://example.org/ there.

http:
  routers:
    blockfit:
      rule: &address Host(`example.org`) && (Path(`/games/blockfit`) || PathPrefix(`/games/blockfit/`))
      entryPoints: [websecure]
      middlewares: [blockfit-last-slash]
      service: blockfit
      tls: { certResolver: letsencrypt }
      # The address of a link or a room is a secret.
      observability: &unlogged { accessLogs: false, tracing: false }
    # Only the game's path, as other apps on this name may need plain http.
    blockfit-plain:
      rule: *address
      entryPoints: [web]
      middlewares: [blockfit-https]
      service: blockfit
      observability: *unlogged
  middlewares:
    blockfit-https:
      redirectScheme: { scheme: https, permanent: true }
    blockfit-last-slash:
      redirectRegex:
        regex: ^(https://[^/]+/games/blockfit)(\?.*)?$
        replacement: ${1}/${2}
  services:
    blockfit:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8000
