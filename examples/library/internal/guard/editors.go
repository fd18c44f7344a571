package guard

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	cookieName    = "editor"
	sessionLength = 12 * time.Hour
)

// Editors recognises those who have the token. A program sends it as a bearer
// token, and a browser trades it for a cookie that expires. Changing the token
// ends every session.
type Editors struct {
	// Token is the secret. If it is empty, nobody is an editor.
	Token string
	// Secure says that the site is served over HTTPS.
	Secure bool
}

// Admit reports whether a request is an editor's.
func (e Editors) Admit(r *http.Request) bool {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return e.isToken(token)
	}
	cookie, err := r.Cookie(cookieName)
	if err != nil || e.Token == "" {
		return false
	}
	expiry, signature, _ := strings.Cut(cookie.Value, ".")
	seconds, err := strconv.ParseInt(expiry, 10, 64)
	return err == nil && time.Now().Unix() < seconds && hmac.Equal([]byte(signature), []byte(e.sign(expiry)))
}

// SignIn starts a session, and reports whether the token was right.
func (e Editors) SignIn(w http.ResponseWriter, token string) bool {
	if !e.isToken(token) {
		return false
	}
	expiry := strconv.FormatInt(time.Now().Add(sessionLength).Unix(), 10)
	e.setCookie(w, expiry+"."+e.sign(expiry), int(sessionLength.Seconds()))
	return true
}

// SignOut makes a browser forget its session.
func (e Editors) SignOut(w http.ResponseWriter) { e.setCookie(w, "", -1) }

func (e Editors) isToken(token string) bool {
	return e.Token != "" && hmac.Equal([]byte(e.sign(strings.TrimSpace(token))), []byte(e.sign(e.Token)))
}

func (e Editors) sign(text string) string {
	mac := hmac.New(sha256.New, []byte(e.Token))
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil))
}

func (e Editors) setCookie(w http.ResponseWriter, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, Secure: e.Secure, SameSite: http.SameSiteStrictMode,
	})
}
