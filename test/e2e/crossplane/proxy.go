package crossplane

import (
	"context"
	"io"
	"net"
	"net/http"
)

// startProxy serves a CONNECT proxy on loopback, for as long as this process lives. It leads service to addr, and refuses
// all else. So Crossplane reaches the function by the name in its certificate, with no DNS, and can reach no registry.
func startProxy(ctx context.Context, service, addr string) (url string, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method != http.MethodConnect || r.Host != service {
				http.Error(w, "only "+service+" is served", http.StatusForbidden)
			} else if err := tunnel(w, r, addr); err != nil {
				http.Error(w, err.Error(), http.StatusBadGateway)
			}
		}))
	}()
	return "http://" + listener.Addr().String(), nil
}

// tunnel returns an error only while w can still take one. After that, each end reports a broken connection itself.
func tunnel(w http.ResponseWriter, r *http.Request, addr string) error {
	server, err := new(net.Dialer).DialContext(r.Context(), "tcp", addr)
	if err != nil {
		return err
	}
	defer server.Close()
	caller, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return err
	}
	defer caller.Close()
	_, _ = io.WriteString(caller, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, buffered)
	}()
	_, _ = io.Copy(caller, server)
	return nil
}
