// Package guard decides which requests a library's server answers, and which may
// change it.
package guard

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// Limits on a request that is not an upload.
const (
	maxBody = 1 << 20
	maxTime = time.Minute
)

// policy lets a page load nothing from another site, and run no inline script.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Protect wraps a whole site, whose public address is base. It refuses a write
// that another site's page made, and a host name that is not the site's, by which
// a page elsewhere could reach a library on someone's own computer. It bounds each
// request's body and time, and sets the headers that keep a browser strict.
func Protect(site http.Handler, base *url.URL) (http.Handler, error) {
	crossSite := http.NewCrossOriginProtection()
	if err := crossSite.AddTrustedOrigin(base.Scheme + "://" + base.Host); err != nil {
		return nil, err
	}
	return crossSite.Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		host := (&url.URL{Host: r.Host}).Hostname()
		if _, err := netip.ParseAddr(host); err != nil && !strings.EqualFold(host, "localhost") && !strings.EqualFold(host, base.Hostname()) {
			http.Error(w, "This library has another address. To serve it under this name, give it -url.", http.StatusMisdirectedRequest)
			return
		}
		ctx, cancel := context.WithTimeout(context.WithValue(r.Context(), unboundedKey{}, r), maxTime)
		defer cancel()
		bounded := r.WithContext(ctx)
		bounded.Body = http.MaxBytesReader(w, r.Body, maxBody)
		site.ServeHTTP(w, bounded)
	})), nil
}

type unboundedKey struct{}

// Allow gives a request its own limits in place of those of [Protect], and of the
// server's timeouts. Call done when it has been answered.
func Allow(w http.ResponseWriter, r *http.Request, bytes int64, duration time.Duration) (allowed *http.Request, done func()) {
	original, ok := r.Context().Value(unboundedKey{}).(*http.Request)
	if !ok {
		original = r
	}
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(duration)) // a writer that cannot has no deadline
	_ = connection.SetWriteDeadline(time.Now().Add(duration))
	ctx, cancel := context.WithTimeout(original.Context(), duration)
	allowed = r.WithContext(ctx)
	allowed.Body = http.MaxBytesReader(w, original.Body, bytes)
	return allowed, cancel
}
