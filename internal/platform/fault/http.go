package fault

import "net/http"

// HTTPStatus gives the status with which to answer a request that ended in err.
func HTTPStatus(err error) int {
	if IsPassing(err) {
		return http.StatusServiceUnavailable
	}
	switch CodeOf(err) {
	case BadInput:
		return http.StatusBadRequest
	case Unauthenticated:
		return http.StatusUnauthorized
	case Forbidden:
		return http.StatusForbidden
	case NotFound:
		return http.StatusNotFound
	case Conflict, StaleRevision, FollowsHub, CursorLost, NotPaired:
		return http.StatusConflict
	case LimitExceeded:
		return http.StatusTooManyRequests
	case HubFailed, PeerFailed:
		return http.StatusBadGateway
	default:
		return http.StatusInternalServerError
	}
}
